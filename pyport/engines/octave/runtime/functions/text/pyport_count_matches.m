function counts = pyport_count_matches(name, prefix, suffix, text, patterns, varargin)
  % For each element of TEXT, the number of occurrences of the literal PATTERNS between the anchors PREFIX and SUFFIX.
  pyport_record_replacement(name);
  options = pyport_parse_name_values(name, varargin, struct('IgnoreCase', false));
  expression = [prefix, pyport_escape_patterns(patterns), suffix];
  case_option = merge(logical(options.IgnoreCase), 'ignorecase', 'matchcase');
  % The leading character lets an empty text match, which Octave's regexp otherwise skips.
  count_matches = @(element) numel(regexp(["\1" element], expression, 'start', 'emptymatch', case_option));
  counts = cellfun(count_matches, pyport_list_texts(text));
  if iscell(patterns) && isempty(patterns)
    counts(:) = 0;
  end
end
