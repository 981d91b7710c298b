function format = pyport_convert_format(format, data)
  % FORMAT with %e wherever MATLAB substitutes it for a conversion that does not fit the values in the cell array DATA.
  persistent conversions  % by format
  if ~isfield(conversions, format)
    conversions.(format) = parse_format(format);
  end
  conversion = conversions.(format);
  is_text = cellfun('isclass', data, 'char');
  if size_equal(is_text, conversion.is_text) && is_text == conversion.is_text && size_equal(0, data{~is_text})
    % The usual call in a loop has one value for each conversion. guards.py explains the test for whole numbers.
    values = [1, data{conversion.is_integer}];
    if values / 2 ^ -974 * 2 ^ -974 + 6755399441055744 - 6755399441055744 == values && values >= conversion.minimums
      return
    end
  end
  format = replace_misfits(format, data, conversion);
end

function format = replace_misfits(format, data, conversion)
  ends = conversion.ends;
  letters = conversion.letters;
  if conversion.valid_length < numel(format)
    pyport_record_replacement('convert_format');
    format = format(1:conversion.valid_length);
  end
  if isempty(ends)
    return
  end
  slot_count = 0;
  misfit_slots = [];
  for value = data
    value = value{1};
    if isempty(value) || (ischar(value) && letters(mod(slot_count, end) + 1) == 's')
      slot_count = slot_count + 1;
      continue
    elseif isfloat(value)
      value = real(value(:)');
      letter = letters(mod(slot_count + (0:numel(value) - 1), end) + 1);
      is_misfit = isfinite(value) ...
                  & (value ~= fix(value) | abs(value) >= 2 ^ 64 | (value < 0 & ~any(letter == ['d'; 'i'])));
      misfit_slots = [misfit_slots, slot_count + find(is_misfit & any(letter == ('diuoxXcs')'))];
    end
    slot_count = slot_count + numel(value);
  end
  if ~isempty(misfit_slots)
    pyport_record_replacement('convert_format');
    format = repmat(format(:), 1, ceil(slot_count / numel(ends)));
    format(ends(mod(misfit_slots - 1, end) + 1) + rows(format) * floor((misfit_slots - 1) / numel(ends))) = 'e';
    format = format(:)';
  end
end

function conversion = parse_format(format)
  % The index and the letter of each conversion in FORMAT, and which values fit it.
  [starts, ends] = regexp(format, '%%|%[-+ #0-9.*$]*[lhbt]?[a-zA-Z]', 'start', 'end');
  % MATLAB discards the text from the first invalid conversion on.
  valid_length = min([setdiff(find(format == '%'), [starts, ends])(:)' - 1, numel(format)]);
  ends(starts > valid_length) = [];
  starts(starts > valid_length) = [];
  starts(format(ends) == '%') = [];
  ends(format(ends) == '%') = [];
  if any(format == '$') && ~isempty(regexp(format, '%\d+\$', 'once'))
    pyport_refuse_form('A format', 'numbered arguments such as %1$d');
  elseif ~isempty(ends) && any(format == '*')
    % Each asterisk consumes one more value.
    ends = sort([ends, find(format == '*' & any(1:numel(format) > starts' & 1:numel(format) < ends', 1))]);
  end
  letters = format(ends);
  is_integer = ismember(letters, 'diuoxXc');
  conversion = struct('ends', ends, 'letters', letters, 'valid_length', valid_length, 'is_integer', is_integer);
  conversion.minimums = [1, merge(ismember(letters(is_integer), 'di'), -Inf, 0)];
  conversion.is_text = merge(valid_length == numel(format), letters == 's', NaN);  % no data match an invalid format
end
