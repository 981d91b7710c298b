function varargout = pyport_call_solver(name, objective, varargin)
  % Call the solver NAME with MATLAB's conventions: [] for no options, and trailing arguments for the objective.
  if nargout > 2 + any(strcmp(name, {'fzero', 'fminbnd'}))
    pyport_record_unverified(name, 'the outputs that describe its iterations');
  end
  option_index = 2 + strcmp(name, 'fminbnd');
  if numel(varargin) > option_index
    pyport_record_replacement(name);
    objective = pyport_bind_arguments(objective, varargin(option_index + 1:end));
    varargin(option_index + 1:end) = [];
  end
  if numel(varargin) == option_index && isempty(varargin{end})
    varargin{end} = struct();
  end
  if strcmp(name, 'fzero') && ~isempty(varargin) && isscalar(varargin{1})
    pyport_record_replacement(name);
    objective = pyport_bind_arguments(objective, {});
    varargin{1} = find_bracket(objective, varargin{1});
    if isempty(varargin{1})
      pyport_refuse_form(name, 'a start from which its search finds no finite, real sign change');
    end
  end
  [varargout{1:max(nargout, 1)}] = feval(name, objective, varargin{:});
end

function bracket = find_bracket(objective, start)
  % MATLAB widens an interval around START, one end at a time. Octave's search can skip to another root.
  start_sign = sign(objective(start));
  bracket = [start, start];
  radius = merge(start == 0, 1, start) / 50;
  value = start_sign;
  side = 2;
  while start_sign ~= 0 && sign(value) == start_sign
    side = 3 - side;
    radius = radius * merge(side == 1, sqrt(2), 1);
    bracket(side) = start + radius * merge(side == 1, -1, 1);
    value = objective(bracket(side));
    if ~isfinite(value) || ~isreal(value) || ~isfinite(radius)
      bracket = [];
      return
    end
  end
end
