function pyport_enter_directory(request)
  % Give a run the temporary directory, the search path and the working directory of its request.
  builtin('setenv', 'TMPDIR', request.temporary_directory);
  builtin('setenv', 'PWD', request.start_directory);
  if ~builtin('isempty', pyport_access_state('entered_listings'))
    pyport_protect_library(true);
  else
    pyport_protect_library();
    if ~builtin('isempty', request.search_path)
      builtin('addpath', request.search_path);
    end
    builtin('cd', request.start_directory);
  end
  pyport_load_toolboxes();
end
