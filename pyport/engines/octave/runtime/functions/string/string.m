classdef string < pyport_string_methods
  % MATLAB's string array, without missing values. The generated superclass passes it on to functions of text.
  properties (Access = private)
    Texts = {''};
  end

  methods
    function object = string(value, varargin)
      pyport_record_replacement('string');
      if nargin == 0
        return
      elseif ischar(value) && rows(value) <= 1
        object.Texts = {value};
      elseif isa(value, 'string')
        object.Texts = cellstr(value);
      elseif ischar(value)
        object.Texts = num2cell(value, 2);
      elseif iscellstr(value)
        object.Texts = value;
      elseif iscell(value)
        object.Texts = cellfun(@(element) char(string(element)), value, 'UniformOutput', false);
      elseif islogical(value)
        words = {'false', 'true'};
        object.Texts = reshape(words(value + 1), size(value));
      elseif isnumeric(value) && ~any(isnan(value(:)))
        object.Texts = arrayfun(@num2str, value, 'UniformOutput', false);
      else
        pyport_refuse_form('string', ['NaN or a value of class ' class(value)]);
      end
      object.Texts(cellfun('isempty', object.Texts)) = {''};
    end

    function texts = cellstr(object)
      texts = object.Texts;
    end

    function text = char(object)
      text = char(object.Texts);
    end

    function values = double(object)
      values = str2double(cellstr(object));
    end

    function result = isstring(~)
      result = true;
    end

    function count = numel(object, varargin)
      count = numel(object.Texts, varargin{:});  % with subscripts, the number of values in s{...}
    end

    function index = end(object, position, count)
      shape = [size(object.Texts), ones(1, count)];
      index = merge(position < count, shape(position), prod(shape(position:end)));
    end

    function varargout = subsref(object, subscripts)
      texts = cellstr(object);
      if strcmp(subscripts(1).type, '()')
        varargout = {string(subsref(texts, subscripts(1)))};
      elseif strcmp(subscripts(1).type, '{}')
        varargout = texts(subscripts(1).subs{:});
        if numel(varargout) > max(nargout, 1)  % Octave would keep only the first
          pyport_refuse_form('A string array', 'braces that select several elements');
        end
      else
        pyport_refuse_form('A string', 'dot notation for a method');
      end
      if numel(subscripts) > 1
        varargout = {subsref(varargout{1}, subscripts(2:end))};
      end
    end

    function object = subsasgn(object, subscripts, value)
      texts = cellstr(object);
      if ~strcmp(subscripts(1).type, '()')
        texts = subsasgn(texts, subscripts, char(value));
      elseif isa(value, 'double') && ~any(size(value))
        texts(subscripts.subs{:}) = [];
      else
        texts(subscripts.subs{:}) = cellstr(string(value));
      end
      if ~iscellstr(texts)
        pyport_refuse_form('A string array', 'missing elements');
      end
      object = string(texts);
    end

    function object = cat(dimension, varargin)
      texts = cellfun(@(value) cellstr(string(value)), varargin, 'UniformOutput', false);
      object = string(cat(dimension, texts{:}));
    end

    function object = horzcat(varargin)
      object = cat(2, varargin{:});
    end

    function object = vertcat(varargin)
      object = cat(1, varargin{:});
    end

    function object = plus(first, second)
      if isobject(first)  % the usual call in a loop appends to a scalar
        object = first;
        texts = first.Texts;
        addend = second;
        if isobject(second)
          addend = pyport_convert_from_string(second);
        elseif isa(second, 'double') && isscalar(second) && second > 0 && second == mod(fix(real(second)), 1e15)
          addend = sprintf('%d', second);
        end
        if ischar(addend) && isrow(addend) && isscalar(texts)
          object.Texts = {[texts{1}, addend]};
          return
        end
      end
      object = string(pyport_combine_texts(@horzcat, cellstr(string(first)), cellstr(string(second))));
    end

    function result = strcmp(first, second)
      if ischar(second)  % the usual call in a loop
        result = strcmp(first.Texts, second);
      else
        result = pyport_forward_strings('strcmp', 'argument', first, second);
      end
    end

    function result = eq(first, second)
      if isobject(first) && isobject(second) && size_equal(0, first.Texts, second.Texts)
        result = strcmp(first.Texts, second.Texts);
        return
      elseif isnumeric(first) || isnumeric(second)
        error('MATLAB:string:ComparisonNotDefined', 'Comparison between string and a number is not supported.');
      end
      results = pyport_combine_texts(@strcmp, cellstr(string(first)), cellstr(string(second)));
      result = cellfun(@logical, results) ~= 0;
    end

    function result = ne(first, second)
      result = ~eq(first, second);
    end

    function varargout = arrayfun(callback, varargin)
      is_option = cellfun('isclass', varargin, 'char') & strncmpi(varargin, 'Uni', 3);
      for index = 1:find([is_option, true], 1) - 1
        value = varargin{index};
        varargin{index} = arrayfun(@(k) {subsref(value, substruct('()', {k}))}, reshape(1:numel(value), size(value)));
      end
      [varargout{1:nargout}] = cellfun(callback, varargin{:});
    end

    function disp(object)
      texts = cellstr(object);
      if isscalar(texts)
        disp(texts{1});
      else
        texts = texts(:, :)';
        printf([repmat('    "%s"', 1, rows(texts)), '\n'], texts{:});
      end
    end

    % Rewritten code and the runtime call the following. Dispatch selects them faster than a test of the class would.

    function object = pyport_replace_text(object, text)
      % string(TEXT) for a character vector. Changing an object is far faster than constructing one.
      if isempty(text)
        text = '';
      end
      object.Texts = {text};
    end

    function result = pyport_equals_literal(object, text)
      result = strcmp(object.Texts, text);
    end

    function value = pyport_convert_from_string(object)
      value = object.Texts;
      if isscalar(value)
        value = value{1};
      end
    end

    function [text, message] = pyport_sprintf(varargin)
      inputs = expand_strings(varargin{:});
      text = pyport_sprintf(inputs{:});
      message = '';
      if isobject(varargin{1})
        text = pyport_replace_text(varargin{1}, text);
      end
    end

    function varargout = pyport_fprintf(varargin)
      inputs = expand_strings(varargin{:});
      [varargout{1:nargout}] = pyport_fprintf(inputs{:});
    end

    function result = size_equal(varargin)
      % No string passes the test for numeric scalars in a guard.
      result = false;
    end

    function result = gt(~, ~)
      % No string passes the test for a file id. The user's comparisons take real parts first, which a string lacks.
      result = false;
    end
  end

  methods (Access = private)
    function values = expand_strings(varargin)
      % The arguments, with the elements of each string array in its place, as character vectors.
      values = num2cell(varargin);
      for index = find(cellfun('isclass', varargin, 'string'))
        values{index} = varargin{index}.Texts(:)';
      end
      values = [values{:}];
    end
  end
end
