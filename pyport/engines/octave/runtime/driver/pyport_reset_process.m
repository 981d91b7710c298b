function pyport_reset_process()
  % Undo all that a run can have changed, if engines/octave/stateless.py accepts its script.
  if mislocked('pyport_record_replacement')
    munlock('pyport_record_replacement');
  end
  evalin('base', 'builtin("clear", "-all");');
  format();
  pyport_access_state('has_drawn', false);
end
