function lengths = pyport_strlength(text)
  pyport_record_replacement('strlength');
  if ischar(text) && isrow(text) && text < 128  % the usual call in a loop
    lengths = numel(text);
  else
    lengths = cellfun(@(element) numel(pyport_get_code_units(element)), pyport_list_texts(text));
  end
end
