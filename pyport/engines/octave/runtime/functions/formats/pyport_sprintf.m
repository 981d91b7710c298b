function [text, message] = pyport_sprintf(format, varargin)
  text = sprintf(pyport_convert_format(format, varargin), varargin{:});
  message = '';
end
