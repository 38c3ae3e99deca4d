#pragma once

#include <functional>

#include "bot/cli/commands.hpp"
#include "bot/site/api/solving.hpp"

// How `solve` and `check` take their hands.
namespace bot24::cli {

using site::api::Parameters;

/// It is made at the first call.
const reading::Reader& built_in_reader();

/// The options, with the command line's hand as their `text`.
Parameters parameters_of(const HandArguments& arguments);

bool reads_input(const HandArguments& arguments);

/// Adds a line's `id` to the object, so that results can be matched to their lines.
void print_json(std::string object, const Parameters& line);

/// Runs a command with buffered input and output. Under `--json`, bad input is also told in JSON.
int with_streams(const HandArguments& arguments, int (*command)(const HandArguments&));

/// Hands each line of standard input to `take`, but for empty ones and a heading. `take` prints
/// one line or throws BadInput, which is then printed in its place. Gives the exit code.
int for_each_line(const HandArguments& arguments, bool has_answers,
                  const std::function<void(const Parameters&)>& take);

}  // namespace bot24::cli
