#include <boost/json.hpp>
#include <iostream>

#include "bot/cli/hands.hpp"
#include "bot/site/api/grading.hpp"

namespace bot24::cli {
namespace {

/// Tells whether the answer is right.
bool print_grade(const Parameters& line, const game::Search& defaults, bool json) {
  const auto grade = site::api::grade(line, defaults, built_in_reader);
  if (json) {
    print_json(boost::json::serialize(site::api::grade_json(grade)), line);
  } else if (grade.reason) {
    const wording::ReplyWriter writer(built_in_reader().catalogues()["en"]);
    std::string explanation = site::api::explanation_of(grade, writer);
    std::ranges::replace(explanation, '\n', ' ');
    std::cout << game::name_of(*grade.reason) << ": " << explanation << '\n';
  } else {
    std::cout << "correct\n";
  }
  return !grade.reason;
}

int check_answers(const HandArguments& arguments) {
  const Parameters options = parameters_of(arguments);
  if (!reads_input(arguments))
    return print_grade(options, {}, arguments.json) ? exit_ok : exit_failed;
  if (options.contains("answer")) throw BadInput("with -, each line brings its own answer");
  const game::Search defaults = site::api::with_rules({}, options);
  return for_each_line(arguments, true, [&](const Parameters& line) {
    print_grade(line, defaults, arguments.json);
  });
}

}  // namespace

int check(const HandArguments& arguments) { return with_streams(arguments, check_answers); }

}  // namespace bot24::cli
