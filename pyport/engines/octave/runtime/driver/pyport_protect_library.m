function pyport_protect_library()
  % Call before a directory of the user's joins the path. Octave's std calls its own center.m, and must not get the
  % user's, so each such file is replaced by one that dispatches on its caller.
  names = pyport_list_shadowing_names(pyport_call_host('list_user_names', ''));
  pyport_store_shadowed(names);
  for k = 1:builtin('numel', names)
    pyport_call_host('add_dispatcher', names{k});
  end
  if ~builtin('isempty', names)
    builtin('rehash');  % without which a function that Octave has loaded stays in use after `cd`
  end
end
