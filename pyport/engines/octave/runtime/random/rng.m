function varargout = rng(seed, generator)
  before = struct('Type', 'twister', 'Seed', pyport_access_state('seed'), 'State', builtin('rand', 'twister'), ...
                  'IsLegacy', pyport_access_state('is_legacy_seed'));
  varargout(1:nargout) = {before};
  pyport_has_drawn_random();
  if nargin == 0
    return
  elseif nargin > 1 && ~strcmpi(generator, 'twister')
    refuse_generator(generator);
  elseif isstruct(seed)
    pyport_access_state('seed', seed.Seed);
    pyport_access_state('is_legacy_seed', isfield(seed, 'IsLegacy') && seed.IsLegacy);
    builtin('rand', 'twister', seed.State);
  elseif any(strcmpi(seed, {'default', 'twister'}))
    pyport_seed_generator(0);
  elseif strcmpi(seed, 'shuffle')
    pyport_seed_generator(str2double(pyport_access_state('request').seed));
    pyport_add_note(['rng(''shuffle'') was pinned to the run''s seed, ' pyport_access_state('request').seed '.']);
  elseif ischar(seed)
    refuse_generator(seed);
  elseif isscalar(seed) && seed >= 0 && seed < 2^32
    pyport_seed_generator(floor(double(seed)));
  else
    error('rng: the seed must be a whole number from 0 to 2^32 - 1');
  end
end

function refuse_generator(name)
  pyport_refuse_run('rng: pyport has only MATLAB''s default generator, ''twister'', not ''%s''. Use rng(n).', name);
end
