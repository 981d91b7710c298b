function exception = pyport_MException(identifier, format, varargin)
  % The structure that Octave's `catch` gives.
  pyport_record_replacement('MException');
  format = pyport_convert_format(format, varargin);
  stack = struct('file', {}, 'name', {}, 'line', {}, 'column', {});
  exception = struct('message', sprintf(format, varargin{:}), 'identifier', identifier, 'stack', stack);
end
