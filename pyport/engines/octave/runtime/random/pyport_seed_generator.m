function pyport_seed_generator(seed, is_legacy)
  % Put Octave's uniform generator where MATLAB's is after rng(seed), or with IS_LEGACY after rand('twister', seed).
  is_legacy = nargin > 1 && is_legacy;
  pyport_access_state('is_legacy_seed', is_legacy);
  pyport_access_state('seed', seed);
  state = pyport_call_host('seed_generator', sprintf('%d %d', seed, is_legacy));
  builtin('rand', 'twister', typecast(state, 'double'));
  pyport_access_state('seeded_state', builtin('rand', 'twister'));
end
