function names = pyport_list_shadowing_names(user_names)
  % The words of the text USER_NAMES that name a function of Octave's or of the runtime.
  names = builtin('regexp', user_names, '\w+', 'match');
  names = names(builtin('lookup', pyport_access_state('library_names'), names, 'b'));
end
