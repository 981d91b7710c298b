function varargout = pyport_fprintf(first, varargin)
  if ischar(first)
    first = pyport_convert_format(first, varargin);
  elseif nargin > 1
    varargin{1} = pyport_convert_format(varargin{1}, varargin(2:end));
  end
  if nargout
    varargout = {fprintf(first, varargin{:})};
  else
    fprintf(first, varargin{:});
  end
end
