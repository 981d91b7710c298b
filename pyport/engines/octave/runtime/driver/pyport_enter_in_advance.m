function pyport_enter_in_advance(request)
  % Enter the request's directories in the server, so that later forks with the same listings inherit them. Each `cd`
  % and `addpath` rescans the whole path, which takes longer than a small script.
  persistent initial_directory server_names
  if builtin('isempty', initial_directory)
    initial_directory = pwd();
    server_names = sort([__builtins__(); {'ostrsplit'}]);  % all that the server calls, except the runtime
  end
  names = pyport_list_shadowing_names(request.user_names);
  if builtin('any', builtin('lookup', server_names, names, 'b') | builtin('strncmp', names, 'pyport_', 7))
    request.listings = '';
  end
  if builtin('strcmp', request.listings, pyport_access_state('entered_listings'))
    return
  end
  if builtin('isempty', request.listings) || ~builtin('isempty', names)
    enter_directories(initial_directory, '');
  end
  if ~builtin('isempty', request.listings)
    pyport_store_shadowed(names);
    enter_directories(request.start_directory, request.search_path);
  end
  pyport_access_state('entered_listings', request.listings);
end

function enter_directories(directory, search_path)
  persistent initial_path has_search_path
  if builtin('isempty', initial_path)
    initial_path = builtin('path');
  end
  builtin('cd', directory);
  if has_search_path
    builtin('path', initial_path);
  end
  has_search_path = ~builtin('isempty', search_path);
  if has_search_path
    builtin('addpath', search_path);
  end
end
