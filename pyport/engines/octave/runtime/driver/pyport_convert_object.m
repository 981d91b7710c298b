function [kind, content] = pyport_convert_object(value)
  % Plain data for an object, with the tag that storage/matfile.py reads, or '' if it needs none.
  kind = 'object';
  if isa(value, 'string')
    kind = '';
    content = pyport_convert_from_string(value);
  elseif isa(value, 'tf') || isa(value, 'ss')
    content = describe_system(value);
  elseif isobject(value) && is_user_class(class(value))
    content = struct(value);
  else
    kind = 'opaque';
    content = ['an object of class ' class(value)];
  end
end

function result = is_user_class(name)
  result = any(strcmp(regexprep(name, '\..*', ''), ostrsplit(pyport_call_host('list_user_names', ''), ' ')));
end

function fields = describe_system(system)
  fields = struct('pyport_sample_time', merge(isct(system), 0, max(get(system, 'tsam'), -1)));
  if isa(system, 'ss')
    [fields.A, fields.B, fields.C, fields.D] = ssdata(system);
  else
    [fields.num, fields.den] = tfdata(system);
  end
end
