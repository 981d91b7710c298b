function pyport_protect_library()
  % Call before a directory of the user's joins the path. Octave's std calls its own center.m, and must not get the
  % user's, so each such file is replaced by one that dispatches on its caller.
  names = builtin('regexp', pyport_call_host('list_user_names', ''), '\w+', 'match');
  names = names(builtin('lookup', pyport_access_state('library_names'), names, 'b'));
  shadowed = pyport_access_state('shadowed');
  for k = 1:builtin('numel', names)
    if ~builtin('isfield', shadowed, names{k})
      shadowed.(names{k}) = builtin('str2func', names{k});
      if builtin('exist', names{k}) == 5
        name = names{k};
        shadowed.(name) = @(varargin) builtin(name, varargin{:});  % a handle to a built-in is resolved at each call
      end
      pyport_access_state('shadowed', shadowed);
    end
    pyport_call_host('add_dispatcher', names{k});
  end
  if ~builtin('isempty', names)
    builtin('rehash');  % without which a function that Octave has loaded stays in use after `cd`
  end
end
