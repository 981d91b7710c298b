function varargout = pyport_solve_ode(name, derivative, times, initial_state, options, varargin)
  % Call the solver NAME with MATLAB's conventions: [] for no options, and trailing arguments for the callbacks.
  if nargin < 5 || isempty(options)
    options = odeset();
  end
  if numel(times) == 2 || nargout < 2
    pyport_record_unverified(name, 'outputs at the solver''s own steps');
  elseif ~isempty(pyport_get_solver_option(options, 'Events', []))
    pyport_record_unverified(name, '''Events''');  % Octave interpolates linearly between its steps
  elseif ~isempty(pyport_get_solver_option(options, 'OutputFcn', []))
    pyport_record_unverified(name, '''OutputFcn''');
  end
  if ~isempty(varargin)
    pyport_record_replacement(name);
  end
  if ischar(derivative) && exist(derivative, 'file') == 2 && ~isempty(varargin) && nargin(derivative) > 2
    varargin = [{''}, varargin];  % a function given by its name takes a flag before its parameters
  end
  for field = {'Events', 'OutputFcn', 'Jacobian', 'Mass'}
    if is_function_handle(pyport_get_solver_option(options, field{1}, []))
      options.(field{1}) = pyport_bind_arguments(options.(field{1}), varargin);
    end
  end
  derivative = pyport_bind_arguments(derivative, varargin);
  if strcmp(name, 'ode15s')
    % Octave's needs a function of exactly two arguments, and a consistent initial slope.
    derivative = @(t, y) derivative(t, y);
    initial_state = initial_state(:);
    if isempty(pyport_get_solver_option(options, 'Mass', [])) ...
       && isempty(pyport_get_solver_option(options, 'InitialSlope', []))
      pyport_record_replacement(name);
      options.InitialSlope = derivative(times(1), initial_state);
    end
  end
  [varargout{1:nargout}] = feval(name, derivative, times, initial_state, options);
end
