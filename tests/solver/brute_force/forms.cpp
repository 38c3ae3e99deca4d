#include <algorithm>
#include <map>
#include <string>

#include "tests/solver/brute_force/brute_force.hpp"

namespace bot24::brute_force {
namespace {

/// A part stands for its absolute value, `text`, times a sign.
struct Signed {
  std::string text;
  int sign = 1;
};

/// How often each member is added or multiplied; negative if subtracted or divided by.
using Run = std::map<std::string, int>;

class Normaliser {
 public:
  explicit Normaliser(bool fold_constants) : fold_constants_(fold_constants) {}

  std::string whole(const Formula& formula) {
    std::string text = step(formula).text;
    if (!formula.is(1)) return text;
    Run reciprocal;
    gather(reciprocal, '*', text, -1);
    return std::min(text, name('*', reciprocal));
  }

 private:
  Signed inner(const Formula& part) {
    if (fold_constants_ && part.is(0)) return {"0"};
    if (fold_constants_ && (part.is(1) || part.is(-1))) return {"1", static_cast<int>(part.above)};
    return step(part);
  }

  Signed step(const Formula& part) {
    if (part.op == 0)
      return {std::to_string(std::abs(static_cast<int>(part.above))), part.above < 0 ? -1 : 1};
    const Signed left = inner(*part.left);
    const Signed right = inner(*part.right);
    if (part.op == '+' || part.op == '-') return sum(part, left, right);
    if (part.op == '^') return {power(left, right), part.above < 0 ? -1 : 1};
    if (left.text == "0" || right.text == "0") return {"0"};
    Run factors;
    gather(factors, '*', left.text, 1);
    gather(factors, '*', right.text, part.op == '*' ? 1 : -1);
    return {name('*', factors), left.sign * right.sign};
  }

  Signed sum(const Formula& part, const Signed& left, const Signed& right) {
    Run terms;
    gather(terms, '+', left.text, left.sign);
    gather(terms, '+', right.text, part.op == '+' ? right.sign : -right.sign);
    // A sum worth 0 has no sign of its own, so its first term lends one.
    const bool negative = part.is(0) ? !terms.empty() && terms.begin()->second < 0 : part.above < 0;
    const int sign = negative ? -1 : 1;
    for (auto& term : terms) term.second *= sign;
    return {name('+', terms), sign};
  }

  static std::string power(const Signed& base, const Signed& exponent) {
    if (exponent.text == "0" || base.text == "1") return "1";
    if (exponent.text == "1" && exponent.sign > 0) return base.text;
    return "^[" + base.text + (exponent.sign > 0 ? "," : ",-") + exponent.text + ']';
  }

  static std::string neutral(char kind) { return kind == '+' ? "0" : "1"; }

  void gather(Run& run, char kind, const std::string& text, int times) const {
    if (text == neutral(kind)) return;
    for (const auto& [member, count] : text.front() == kind ? runs_.at(text) : Run{{text, 1}}) {
      run[member] += times * count;
      if (run[member] == 0) run.erase(member);
    }
  }

  std::string name(char kind, const Run& run) {
    if (run.empty()) return neutral(kind);
    if (run.size() == 1 && run.begin()->second == 1) return run.begin()->first;
    std::string text{kind, '['};
    for (const auto& [member, count] : run) text += std::to_string(count) + ':' + member + ',';
    text += ']';
    runs_[text] = run;
    return text;
  }

  bool fold_constants_;
  std::map<std::string, Run> runs_;
};

}  // namespace

std::string form_a(const Formula& formula) { return Normaliser(false).whole(formula); }
std::string form_b(const Formula& formula) { return Normaliser(true).whole(formula); }

}  // namespace bot24::brute_force
