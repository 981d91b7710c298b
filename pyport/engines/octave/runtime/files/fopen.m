function varargout = fopen(varargin)
  if nargin > 0
    varargin{1} = pyport_convert_separators(varargin{1});
  end
  if nargin > 1 && any(varargin{2} == 'w' | varargin{2} == 'W')
    pyport_prepare_change('write', varargin{1});
  elseif nargin > 1 && any(varargin{2} == 'a' | varargin{2} == 'A' | varargin{2} == '+')
    pyport_record_event('read', pyport_make_absolute(varargin{1}));
    pyport_prepare_change('write', varargin{1});
  elseif nargin > 0
    varargin(1) = pyport_record_read(varargin(1));
  end
  [varargout{1:max(nargout, 1)}] = builtin('fopen', varargin{:});
  if nargin > 1 && varargout{1} > 2
    pyport_record_event('open', sprintf('%d %s', varargout{1}, pyport_make_absolute(varargin{1})));
  end
end
