function draws = randn(varargin)
  % Python computes the draws from the state of Octave's own rand. A loop of small draws works through one state at
  % a time, so the draw that starts at each pair of its words is kept, by the count of words that remain after it.
  persistent first_word last_word simple_draws candidates pair_counts
  if nargin == 0
    builtin('rand');
    state = builtin('rand', 'twister');
    if isempty(first_word) || state(1) ~= first_word || state(624) ~= last_word
      table = reshape(call_host('tabulate_normals', 0, state), [], 2);
      first_word = state(1);
      last_word = state(624);
      candidates(623:-2:1) = table(:, 1);
      pair_counts(623:-2:1) = table(:, 2);
      simple_draws = merge(pair_counts == 1, candidates, 0);
    end
    draws = simple_draws(state(625));
    if draws
      return
    end
    builtin('rand', pair_counts(state(625)) - 1, 1);
    draws = candidates(state(625));
    if isnan(draws)  % a rejected candidate
      draws = randn();
    end
  elseif ischar(varargin{1}) && any(strcmpi(varargin{1}, {'seed', 'state', 'twister'}))
    if nargout
      draws = pyport_call_legacy_generator('randn', varargin{:});
    else
      pyport_call_legacy_generator('randn', varargin{:});
    end
  else
    [shape, class_name] = pyport_parse_size('randn', varargin);
    count = prod(shape);
    if count > 16
      reply = call_host('draw_normals', count, builtin('rand', 'twister'));
      builtin('rand', 'twister', reply(end - 624:end));
      draws = reshape(reply(1:count), shape);
    else
      draws = zeros(shape);
      state = builtin('rand', 'twister');
      if state(1) == first_word && state(624) == last_word && state(625) > 2 * count
        draws(:) = simple_draws(state(625) - (2:2:2 * count));
      end
      if draws  % each takes one pair of words
        builtin('rand', count, 1);
      else
        for index = 1:count
          draws(index) = randn();
        end
      end
    end
    draws = feval(class_name, draws);
  end
end

function reply = call_host(method, count, state)
  if pyport_access_state('is_legacy_seed')
    pyport_refuse_run(['After rand(''twister'', n), MATLAB''s randn uses a legacy generator that pyport does not ' ...
                       'have. Use rng(n) here and in the port.']);
  end
  reply = typecast(pyport_call_host(method, sprintf('%d ', count, state)), 'double')(:);
end
