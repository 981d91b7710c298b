function result = pyport_equals_literal(value, text)
  % VALUE == "TEXT". The string class has a faster method of this name.
  result = value == pyport_make_string(text);
end
