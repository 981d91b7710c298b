function pyport_serve_calls(request)
  % Call one function for each message, until told to end. engines/octave/wire.py describes the messages.
  mlock();  % survives `clear all`
  input = pyport_access_state('channels').input;
  output = pyport_access_state('channels').output;
  events = pyport_access_state('channels').events;
  is_binary = pyport_access_state('channels').is_binary;
  pyport_access_state('read_outputs', @refuse_exit);
  pyport_seed_generator(str2double(request.seed));
  random_state = builtin('rand', 'twister');
  output_names = ostrsplit(request.output_names, ' ');
  pyport_enter_directory(request);
  if request.function_name(1) == '@'
    name = pyport_evaluate_expression(request.function_name);
  else
    name = pyport_resolve_function(request.function_name);
  end
  pyport_send_message('return', '');
  % Each statement here costs a noticeable part of a call, so the common case calls no function file.
  while true
    if is_binary
      numbers = builtin('fread', input, builtin('fread', input, 1, 'uint32') / 8, 'double');
    else
      numbers = builtin('typecast', pyport_receive_message(), 'double');
    end
    switch numbers(1)
      case 1
        inputs = {};
        last = 3;
        for k = 1:numbers(3)
          shape = numbers(last + 1:last + 2);
          first = last + 3;
          last = last + 2 + shape(1) * shape(2);
          inputs{k} = builtin('reshape', numbers(first:last), shape);
        end
      case 2
        inputs = {};
        outputs = {};
        try
          inputs = pyport_load_arguments([request.run_directory '/arguments.mat'], numbers(3:end), input);
        catch failure
          pyport_refuse_run('an argument cannot be evaluated: %s', failure.message);
        end
      case {3, 4}
        pyport_access_state('read_outputs', @() name_outputs(outputs, output_names, failure));
        if numbers(1) == 4 || ~builtin('isempty', __go_figure_handles__(true))
          pyport_finish_run();
        end
        pyport_save_result();
        pyport_access_state('read_outputs', @refuse_exit);
        builtin('rand', 'twister', random_state);
        pyport_send_message('return', '');
        continue
      otherwise
        pyport_exit_run();
    end
    failure = [];
    outputs = {};
    try
      if numbers(2) > 0
        [outputs{1:numbers(2)}] = builtin('feval', name, inputs{:});
      else
        builtin('feval', name, inputs{:});
      end
    catch failure
    end
    builtin('fflush', 1);
    builtin('fflush', events);
    if ~is_binary  % the outputs follow in the saved result
      pyport_send_message('return', "\0");
      continue
    end
    reply = outputs;
    if builtin('any', builtin('rand', 'twister') ~= random_state) || builtin('numel', __go_figure_handles__(true))
      reply = {};
    end
    byte_count = 8;
    for k = 1:builtin('numel', reply)
      byte_count = byte_count + 24 + 8 * builtin('numel', reply{k});
      if builtin('any', builtin('strcmp', builtin('typeinfo', reply{k}), {'matrix', 'scalar', 'bool matrix', 'bool'})) ...
          && builtin('ndims', reply{k}) == 2 && byte_count < 2e9
        continue
      end
      reply = {};
      byte_count = 8;
      break
    end
    builtin('fwrite', output, byte_count, 'uint32');
    builtin('fwrite', output, "return\0\0");
    for k = 1:builtin('numel', reply)
      builtin('fwrite', output, [builtin('size', reply{k}), builtin('islogical', reply{k})], 'double');
      builtin('fwrite', output, reply{k}, 'double');
    end
    builtin('fflush', output);
  end
end

function varargout = refuse_exit()
  error('the function calls exit.');
end

function [variables, failure] = name_outputs(outputs, output_names, failure)
  if isempty(failure)
    variables = cell2struct(outputs(:), output_names(1:numel(outputs))(:), 1);
  else
    variables = struct();
    stack = failure.stack;
    failure = struct('error', failure.message, 'stack_files', {{stack.file}}, 'stack_lines', [stack.line]);
  end
end
