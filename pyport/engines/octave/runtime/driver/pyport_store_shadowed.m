function pyport_store_shadowed(names)
  % Keep a handle to the library function of each of NAMES, before a file of the user's shadows it.
  shadowed = pyport_access_state('shadowed');
  for k = 1:builtin('numel', names)
    name = names{k};
    if builtin('isfield', shadowed, name)
      continue
    elseif builtin('exist', name) == 5
      shadowed.(name) = @(varargin) builtin(name, varargin{:});  % a handle to a built-in is resolved at each call
    else
      shadowed.(name) = builtin('str2func', name);
    end
  end
  pyport_access_state('shadowed', shadowed);
  if ~builtin('isempty', names)
    builtin('rehash');  % without which a function that Octave has loaded stays in use after `cd`
  end
end
