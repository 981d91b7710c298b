function pyport_run_request(request, initial)
  % Run a script or call a function, and save what that made observable.
  mlock();  % survives `clear all`
  result = struct('engine', ['MATLAB R' version('-release')], 'output', '', 'figures', {{}}, 'drew_random', false);
  result.workspace = struct('names', {{}}, 'values', {{}});
  pyport_access_state('figures', {});
  set(0, 'DefaultFigureCloseRequestFcn', @record_and_delete);
  pause('off');
  rng(str2double(request.seed), 'twister');  % a user's setting can select another default generator
  random_state = rng();
  try
    enter_directory(request);
    [output, variables, failure] = evalc('run_user_code(request)');
    leave_directory(initial);  % the user's functions must not shadow those that follow
    result.output = pyport_encode_value(output, 'the output');
    result.drew_random = ~isequal(rng(), random_state);
    if isempty(failure)
      for figure_handle = transpose(flipud(allchild(0)))
        pyport_record_figure(figure_handle, 'final', '');
      end
      result.figures = pyport_encode_value(pyport_access_state('figures'), 'a figure');
      result.workspace = pyport_encode_variables(variables);
    end
  catch caught
    failure = caught;
  end
  if ~isempty(failure)
    details = struct('error', failure.message, 'identifier', failure.identifier);
    details.stack_files = {failure.stack.file};
    details.stack_lines = [failure.stack.line];
    result.failure = pyport_encode_value(details, 'the error');
  end
  leave_directory(initial);
  save(fullfile(request.run_directory, 'result.mat'), '-struct', 'result', '-v7');
  variables = [];  %#ok<NASGU> a class is cleared only once it has no instance
  reset_session(initial);
end

function enter_directory(request)
  setenv('TMPDIR', request.temporary_directory);
  setenv('TMP', request.temporary_directory);  % for Windows
  if ~isempty(request.search_path)
    addpath(request.search_path);
  end
  cd(request.start_directory);
  rehash();
end

function leave_directory(initial)
  cd(initial.directory);
  path(initial.path);
end

function [variables, failure] = run_user_code(request)
  variables = struct();
  failure = [];
  try
    if isfield(request, 'script_name')
      evalin('base', [request.script_name ';']);
      variables = pyport_read_workspace();
    else
      variables = call_function(request);
    end
  catch caught
    if strcmp(caught.identifier, 'pyport:exit') && isfield(request, 'script_name')
      pyport_add_note('The .m file called exit; its state at that point was compared.');
      variables = pyport_read_workspace();
    else
      failure = caught;
    end
  end
  fclose('all');
end

function variables = call_function(request)
  stored = load(fullfile(request.run_directory, 'arguments.mat'));
  inputs = pyport_decode_value(stored.inputs);
  outputs = cell(1, str2double(request.output_count));
  target = request.function_name;
  if target(1) == '@'
    target = pyport_evaluate_expression(target);
  end
  if isempty(outputs)
    feval(target, inputs{:});
  else
    [outputs{:}] = feval(target, inputs{:});
  end
  variables = struct();
  for k = 1:numel(outputs)
    variables.(sprintf('output%d', k)) = outputs{k};
  end
end

function record_and_delete(figure_handle, ~)
  pyport_record_figure(figure_handle, 'final', '');
  delete(figure_handle);
end

function reset_session(initial)
  delete(allchild(0));
  warning('on', 'all');
  warning(initial.warnings);
  format('short');
  evalin('base', 'clear global; clear classes; clear all');
end
