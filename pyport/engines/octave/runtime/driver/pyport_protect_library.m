function pyport_protect_library(has_entered)
  % Call before a directory of the user's joins the path. Octave's std calls its own center.m, and must not get the
  % user's, so each such file is replaced by one that dispatches on its caller. HAS_ENTERED is given if the server
  % has prepared for the same files, so that only the dispatchers are missing.
  names = pyport_list_shadowing_names(pyport_call_host('list_user_names', ''));
  for k = 1:builtin('numel', names)
    pyport_call_host('add_dispatcher', names{k});
  end
  if nargin == 0
    pyport_store_shadowed(names);
  end
end
