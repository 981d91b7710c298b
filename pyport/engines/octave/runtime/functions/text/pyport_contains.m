function result = pyport_contains(text, pattern, varargin)
  if nargin == 2 && ischar(text) && ischar(pattern) && isrow(text) && isrow(pattern) && ~isempty(pattern)
    pyport_record_replacement('contains');
    result = ~isempty(strfind(text, pattern));  % the usual call in a loop
  else
    result = pyport_count_matches('contains', '(?!^)', '', text, pattern, varargin{:}) > 0;
  end
end
