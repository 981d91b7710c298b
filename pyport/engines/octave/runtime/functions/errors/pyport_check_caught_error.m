function pyport_check_caught_error()
  % Stop if the error that the user's code has just caught is one that MATLAB may not raise.
  caught = lasterror();
  stack = caught.stack;
  if isempty(stack) || ~isfield(stack, 'file')
    stack = dbstack(1, '-completenames');
  end
  if strncmp(caught.identifier, 'MATLAB:', 7)  % from a replacement, or from the user's code
    pyport_record_event('caught', 'library');
    return
  end
  frames = [{stack.line}; {stack.file}];
  source = pyport_call_host('classify_error', [sprintf('%d %s\n', frames{:}), "\0", caught.message]);
  if isempty(source)
    pyport_finish_run(['pyport: caught: ' caught.message], stack);
  end
  pyport_record_event('caught', source);
end
