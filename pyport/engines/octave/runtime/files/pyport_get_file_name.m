function name = pyport_get_file_name(file)
  % The absolute path of a file name, or a file id as text. An 'open' event has recorded the path of the id.
  if ischar(file)
    name = pyport_make_absolute(pyport_convert_separators(file));
  else
    name = sprintf('%d', file);
  end
end
