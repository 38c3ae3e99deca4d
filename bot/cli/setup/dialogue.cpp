#include "bot/cli/setup/dialogue.hpp"

#include <poll.h>
#include <unistd.h>
#include <utf8proc.h>

#include <boost/algorithm/string.hpp>
#include <cstdio>
#include <regex>

namespace bot24::cli::setup {
namespace {

bool is_among(const std::string& answer, const std::set<std::string>& words) {
  return words.contains(boost::to_lower_copy(answer));
}

}  // namespace

Dialogue::Dialogue(const std::string& language)
    : catalogue_(catalogues_[language.empty() ? system_language() : language]) {
  // Or `listen` would miss the lines that were read ahead.
  std::setvbuf(stdin, nullptr, _IONBF, 0);
}

std::string Dialogue::text(std::string_view key, const Values& values) const {
  return catalogue_.say(std::string("setup.").append(key), values);
}

BadInput Dialogue::fault(std::string_view key, const Values& values) const {
  return BadInput(text(key, values));
}

void Dialogue::say(std::string_view key, const Values& values) { print(text(key, values)); }

std::string Dialogue::ask(std::string_view key, const Values& values) {
  print("\n" + text(key, values));
  auto answer = read();
  if (!answer) throw std::runtime_error(text("stopped"));
  return std::move(*answer);
}

std::string Dialogue::ask_for_value(std::string_view key, const Values& values) {
  // A Token may itself end in "token", so only an AppID's or an AppSecret's label needs no colon.
  static const std::regex label(
      R"(^[^/.]{0,40}(((App|Bot) ?ID|Secret|Token|AESKey|URL|域名)(\)|\([^)]{0,40}\))?[:= ]+|App(ID|Secret)\)?$))",
      std::regex::icase);
  const auto answer = ask(key, values);
  auto value = std::regex_replace(answer, label, "");
  // A label that was pasted on a line of its own has its value on the next.
  return value.empty() && !answer.empty() ? read().value_or("") : value;
}

bool Dialogue::is_no(const std::string& answer) {
  return is_among(answer, {"n", "no", "否", "不", "不是", "不要", "不用", "没", "没有", "无"});
}

bool Dialogue::confirm(std::string_view key, bool usual, const Values& values) {
  for (;;) {
    const auto answer = ask(usual ? "yes_or_no" : "no_or_yes", {{"question", text(key, values)}});
    if (answer.empty()) return usual;
    if (is_among(answer, {"y", "yes", "是", "好", "要", "是的", "好的"})) return true;
    if (is_no(answer)) return false;
  }
}

std::optional<std::string> Dialogue::listen(std::chrono::milliseconds at_most) {
  pollfd input{has_input_ ? STDIN_FILENO : -1, POLLIN};
  return ::poll(&input, 1, static_cast<int>(at_most.count())) > 0 ? read() : std::nullopt;
}

std::optional<std::string> Dialogue::read() {
  const auto line = terminal_.read_line();
  has_input_ = line.has_value();
  if (!line) return std::nullopt;
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> plain(
      utf8proc_NFKC(reinterpret_cast<const utf8proc_uint8_t*>(line->c_str())), std::free);
  return boost::trim_copy(plain ? std::string(reinterpret_cast<const char*>(plain.get())) : *line);
}

}  // namespace bot24::cli::setup
