function [shape, class_name] = pyport_parse_size(name, inputs)
  % The size and the class that the arguments of rand, randn or randi request.
  class_name = 'double';
  if cellfun('isclass', inputs, 'double')
    shape = [inputs{:}];
    if shape >= 0 && shape == fix(shape) && ~isscalar(shape)  % the usual call in a loop
      return
    end
  end
  if numel(inputs) > 1 && strcmp(inputs{end - 1}, 'like')
    if iscomplex(inputs{end})
      pyport_refuse_run('%s with a complex ''like'' prototype is not supported. Draw the two parts separately.', name);
    end
    class_name = class(inputs{end});
    inputs(end - 1:end) = [];
  elseif ~isempty(inputs) && ischar(inputs{end})
    class_name = inputs{end};
    inputs(end) = [];
  end
  if ~strcmp(class_name, 'double')
    classes = {'double', 'single', 'int8', 'uint8', 'int16', 'uint16', 'int32', 'uint32', 'logical'};
    classes = classes(1:merge(strcmp(name, 'randi'), end, 2));
    if ~any(strcmp(class_name, classes))
      error('%s: the class must be one of %s, not ''%s''', name, strjoin(classes, ', '), class_name);
    end
  end
  shape = double([inputs{:}]);
  if any(shape ~= fix(shape)) || any(cellfun('isclass', inputs, 'char'))
    error('%s: sizes must be integers', name);
  elseif isempty(shape)
    shape = 1;
  end
  shape = max(shape, 0);
  if isscalar(shape)
    shape = [shape shape];
  end
end
