#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <locale>

#include "bot/cli/event_loop.hpp"
#include "bot/cli/lines.hpp"
#include "bot/cli/terminal.hpp"
#include "bot/cli/wiring.hpp"
#include "bot/reading/reader.hpp"
#include "bot/service/service.hpp"

namespace bot24::cli {
namespace {

constexpr auto terminal = "terminal";

/// Prints replies and pushes alike.
class Screen final : public service::Sender {
 public:
  explicit Screen(Terminal& output) : output_(output) {}

  service::Reach reach_of(const game::Chat& /*chat*/) const override {
    return service::Reach::always;
  }
  service::Pace pace() const override { return {}; }

  awaitable<service::Delivery> send(service::Push push) override {
    show(push.replies);
    co_return service::Delivery{};
  }

  void show(const chat::Replies& replies) {
    if (replies.empty()) return;
    const auto suggestions = chat::suggestion_line(replies);
    output_.write(chat::joined_text(replies) + "\n" +
                  (suggestions.empty() ? "" : suggestions + "\n") + "\n");
  }

 private:
  Terminal& output_;
};

/// `ann` and `小明` are names; `solve`, `算24点` and `8` are the start of a message.
bool is_name(std::string_view text, const wording::Catalogues& catalogues) {
  const auto is_ascii = [](char byte) { return (byte & 0x80) == 0; };
  const auto is_letter = [](char byte) { return std::isalpha(byte, std::locale::classic()); };
  if (text.empty() || text.find_first_of(" \t/") != std::string_view::npos) return false;
  const bool plausible = std::ranges::all_of(text, is_ascii)
                             ? is_letter(text.front())
                             : text.find_first_of("0123456789") == std::string_view::npos;
  for (const auto& catalogue : catalogues.all()) {
    for (const auto& [key, words] : catalogue.words()) {
      const auto is_it = [&](const std::string& word) { return boost::iequals(word, text); };
      if (key.starts_with("command.") && std::ranges::any_of(words, is_it)) return false;
    }
  }
  return plausible;
}

bool states_rules(std::string_view text, const reading::Reader& reader) {
  const auto meaning = reader.read(text, {}).meaning;
  const auto* ask = reading::intent_in<reading::Ask>(meaning);
  return ask != nullptr && !ask->exercises.empty() && ask->exercises.front().restrictions.any();
}

chat::Message to_message(const std::string& line, const reading::Reader& reader) {
  for (const std::string_view colon : {":", "："}) {
    const auto end = line.find(colon);
    if (end == std::string::npos || !is_name(line.substr(0, end), reader.catalogues())) continue;
    const auto text = line.substr(end + colon.size());
    // `Countdown: …` is a heading, since a group's member would have to start with a slash.
    if (!boost::trim_copy(text).starts_with('/') && states_rules(line, reader)) break;
    const auto name = line.substr(0, end);
    return {.chat = {terminal, "group", true}, .user = {name, name}, .text = text};
  }
  return {.chat = {terminal, "direct"}, .user = {"you"}, .text = line};
}

}  // namespace

int chat_in_terminal(const ConfigFile& file, const std::string& language) {
  auto settings = require_wiring(load_config(file)).service;
  settings.messages_per_minute = 0;
  spdlog::set_level(spdlog::level::warn);

  Terminal console;
  EventLoop loop;
  Screen screen(console);
  service::Service bot(loop.executor(), settings);
  bot.add_sender(terminal, screen);
  bot.start({terminal});
  loop.start(1);

  const auto say = [&](const std::string& line, chat::Event event) {
    auto message = to_message(line, bot.reader());
    message.event = event;
    message.language = language.empty() ? system_language() : language;
    screen.show(loop.wait_for(bot.handle(std::move(message))).replies);
  };
  try {
    if (console.is_interactive()) say({}, chat::Event::arrived);
    while (const auto line = console.read_line()) {
      if (!is_blank(*line)) say(*line, chat::Event::text);
    }
    loop.wait_for(bot.stop());
  } catch (const std::exception&) {
    loop.stop();
    throw;
  }
  loop.stop();
  return exit_ok;
}

}  // namespace bot24::cli
