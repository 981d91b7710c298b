function result = pyport_cumsum(x, varargin)
  if isinteger(x) || (nargin > 1 && any(cellfun('isclass', varargin, 'char')))
    result = pyport_accumulate_cumulatively('cumsum', 0, x, varargin);
  else
    result = cumsum(x, varargin{:});
  end
end
