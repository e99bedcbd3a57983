// Which tests --test-name-pattern, --test-skip-pattern and `only` leave out. Those are not reported at all.

const ONLY_WARNING = "'only' and 'runOnly' require the --test-only command-line option.";

/** A pattern may match the name of a test or of a suite around it, or all of those joined by spaces. */
function matches(test, patterns) {
  const names = test.names();
  const candidates = [...names, names.join(' ').trim()];
  return patterns.some((pattern) => candidates.some((name) => name.search(pattern) >= 0));
}

const honoursOnly = ({ isolation, isChild, only }) => only || (isolation !== 'process' && !isChild);

function noteName(test, { namePatterns, skipPatterns }) {
  const wanted = namePatterns.length === 0 || matches(test, namePatterns);
  test.unwanted = !wanted || (skipPatterns.length > 0 && matches(test, skipPatterns));
  // A suite has to run for the sake of a test inside it.
  for (let outer = test.parent; !test.unwanted && outer?.unwanted; outer = outer.parent) outer.unwanted = false;
}

function noteOnly(test, config) {
  const { parent } = test;
  if (!honoursOnly(config)) {
    if (test.only || parent.runsOnly) test.diagnostics.push(ONLY_WARNING);
  } else if (test.only === false) {
    test.fn = () => {};
  } else if (test.only) {
    parent.runsOnly = true;
    if (parent.parent !== null && parent.startTime !== null) return;
    for (let outer = parent; outer !== null; outer = outer.parent) outer.holdsOnly = true;
  }
}

/** Takes note of a new test, which may change the fate of others. */
exports.noteTest = (test, config) => {
  if (config.namePatterns.length + config.skipPatterns.length > 0) noteName(test, config);
  noteOnly(test, config);
};

exports.isFiltered = (test, config) => {
  if (test.error) return false;
  if (test.unwanted) return true;
  if (!honoursOnly(config) || test.only || test.holdsOnly) return false;
  return Boolean(test.parent.runsOnly || test.parent.holdsOnly) || test.only === false;
};
