// The sparse job as an ImageJ macro. Arguments, one a line: the movie, the number of pairs, the lowest value to keep.
// Prints the milliseconds of a second, warm pass, and then each pair's count, x values and y values.
arguments = split(getArgument(), "\n");
pairs = parseInt(arguments[1]);
setBatchMode(true);
open(arguments[0]);
movie = getImageID();
lines = newArray(pairs);
for (pass = 0; pass < 2; pass++) {
  start = getTime();
  selectImage(movie);
  run("Duplicate...", "title=earlier duplicate range=1-" + pairs);
  selectImage(movie);
  run("Duplicate...", "title=later duplicate range=2-" + (pairs + 1));
  imageCalculator("Subtract stack", "earlier", "later");
  selectWindow("earlier");
  for (t = 0; t < pairs; t++) {
    setSlice(t + 1);
    run("Select None");
    setThreshold(parseInt(arguments[2]), 65535);
    run("Find Maxima...", "prominence=0 above output=[Point Selection]");
    getSelectionCoordinates(x, y);
    if (pass == 0) lines[t] = String.join(Array.concat(lengthOf(x), x, y), ",");
  }
  time = getTime() - start;
  close("earlier");
  close("later");
}
print(time);
for (t = 0; t < pairs; t++) print(lines[t]);
