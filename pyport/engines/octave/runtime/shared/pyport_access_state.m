function value = pyport_access_state(name, value)
  % Get a value of the driver's, or set it. Unlike a global, it survives `clear all` and is hidden from `who`.
  persistent state
  if nargin == 1
    value = state.(name);
    return
  elseif builtin('isempty', state)
    mlock();
    state = create_state();
  end
  if ~builtin('isfield', state, name)
    error('pyport_access_state: create_state does not declare %s.', name);
  end
  state.(name) = value;
end

function state = create_state()
  state.request = [];  % the current request, as a struct of texts
  % For Octave:
  state.channels = [];  % the file ids `input`, `output` and `events`, and `is_binary`
  state.originals = [];  % a handle for each library function that a runtime file shadows
  state.shadowed = [];  % the same for each one that a file of the user's shadows
  state.library_names = {};  % the sorted names of Octave's functions and the runtime's
  state.entered_listings = '';  % identifies the directories that the server has entered
  state.saved_paths = {};  % the files that `save` has written
  state.seed = 0;  % of the random stream
  state.is_legacy_seed = false;  % it came from rand('twister', seed)
  state.seeded_state = [];  % the generator's state after the last seeding
  state.has_drawn = false;  % the run drew a random number before that
  state.read_outputs = [];  % a handle that gives the outputs and the failure of a session's last call
  state.inputs = {};  % values on their way into a caller's workspace
  state.names = {};  % names on their way out of it
  % For MATLAB:
  state.server_directory = '';  % where the files for messages and events are
  state.figures = {};  % the dumps of the run's saved and closed figures
end
