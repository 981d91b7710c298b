function value = pyport_convert_from_string(value)
  % VALUE with each string scalar in its cells as a character vector, and each string array as a cell array.
  % For a string itself, the string class has a method of this name.
  if iscell(value) && any(cellfun('isclass', value(:), 'string'))
    value = cellfun(@(element) pyport_convert_from_string(element), value, 'UniformOutput', false);
  end
end
