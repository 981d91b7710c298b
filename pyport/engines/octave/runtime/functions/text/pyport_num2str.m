function result = pyport_num2str(x, varargin)
  if nargin == 2 && ischar(varargin{1}) && isfloat(x) && ~isempty(x)
    format = pyport_convert_format(varargin{1}, {x.'});
    if ~strcmp(format, varargin{1})
      if ~isrow(x)
        pyport_refuse_form('num2str', 'an integer format and several rows that are not integers');
      end
      result = strtrim(sprintf(format, x));
      return
    end
  end
  result = num2str(x, varargin{:});
end
