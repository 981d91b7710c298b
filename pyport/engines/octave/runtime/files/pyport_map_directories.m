function inputs = pyport_map_directories(inputs)
  % The arguments of `cd` or `addpath`, as directories of the mirror whose code has been rewritten.
  for k = find(cellfun('isclass', inputs, 'char') & ~strncmp(inputs, '-', 1) & ~cellfun('isempty', inputs))(:)'
    inputs{k} = pyport_convert_separators(inputs{k});
    directories = inputs(k);
    if ~isfolder(inputs{k})
      directories = ostrsplit(inputs{k}, pathsep(), true);
    end
    mapped = '';
    for directory = directories(:)'
      mapped = [mapped pathsep() pyport_call_host('search', pyport_make_absolute(directory{1}))];
    end
    inputs{k} = mapped(2:end);
  end
  pyport_load_toolboxes();  % for the code that has become reachable
  pyport_protect_library();
end
