function values = pyport_readmatrix(path, varargin)
  pyport_record_replacement('readmatrix');
  defaults = struct('NumHeaderLines', [], 'Delimiter', '', 'FileType', '', 'Sheet', 1, 'Range', '');
  options = pyport_parse_name_values('readmatrix', varargin, defaults);
  if ~isempty(regexpi(path, '\.xls[xm]?$', 'once'))
    [values, texts] = pyport_read_sheet(path, options.Sheet, options.Range);
    values(1:sum(options.NumHeaderLines), :) = [];
    is_text = ~cellfun('isempty', texts(1 + sum(options.NumHeaderLines):end, :));
    counts = repmat(columns(values), 1, rows(values));
  elseif isempty(options.Range)
    [values, is_text, counts] = read_text(path, options);
  else
    pyport_refuse_form('readmatrix', '''Range'' for a text file');
  end
  if isempty(options.NumHeaderLines) && isempty(options.Range) && ~isempty(values)
    first = pyport_get_first([find(~all(isnan(values), 2) | ~any(is_text, 2), 1), 1]);
    if any(is_text(first, :) & ~all(is_text(first:end, :), 1)) || counts(first) < mode(counts)
      pyport_refuse_form('readmatrix', 'an ambiguous header and no ''NumHeaderLines''');
    end
    values = values(first:end, 1:max(counts(first:end)));
  end
end

function [values, is_text, counts] = read_text(path, options)
  text = fileread(pyport_find_text_file('readmatrix', path, options.FileType));
  if strncmp(text, char([239 187 191]), 3)  % a byte order mark
    text = text(4:end);
  end
  text(text > 127) = '?';  % only headers can be affected, and regexp rejects bytes that are not UTF-8
  lines = regexp(text, '\r\n?|\n', 'split');
  lines = lines(1 + sum(options.NumHeaderLines):end);
  lines(cellfun('isempty', strtrim(lines))) = [];
  if isempty(lines)
    [values, is_text, counts] = deal([]);
    return
  elseif any([lines{2:end}] == '"')
    pyport_refuse_form('readmatrix', 'quoted fields');
  end
  delimiter = pyport_parse_delimiter(options.Delimiter);
  if isempty(delimiter)
    candidates = ",\t;|";
    delimiter = candidates(any(candidates == strtrim(lines{end})', 1));
    if numel(delimiter) > 1
      pyport_refuse_form('readmatrix', 'several possible delimiters and no ''Delimiter''');
    end
  end
  if isempty(delimiter) || strcmp(delimiter, ' ')
    fields = regexp(strtrim(lines), '\s+', 'split');
  else
    expression = pyport_escape_patterns(delimiter);
    fields = regexp(regexprep(lines, [expression '$'], ''), expression, 'split');
  end
  counts = cellfun('numel', fields);
  cells = repmat({''}, max(counts), numel(lines));
  cells((1:max(counts))' <= counts) = strtrim([fields{:}]);
  cells = cells';
  values = str2double(cells);
  % str2double reads a lone i or j as the imaginary unit.
  values(strcmp(cells, 'i') | strcmp(cells, 'j')) = NaN;
  is_text = isnan(values) & ~cellfun('isempty', cells) & ~strcmpi(cells, 'nan');
end
