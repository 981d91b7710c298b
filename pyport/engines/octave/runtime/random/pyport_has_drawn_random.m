function has_drawn = pyport_has_drawn_random()
  % Whether the script has drawn a random number. Remembered, since seeding again wipes the trace.
  has_drawn = pyport_access_state('has_drawn') || builtin('any', builtin('rand', 'twister') ~= pyport_access_state('seeded_state'));
  pyport_access_state('has_drawn', has_drawn);
end
