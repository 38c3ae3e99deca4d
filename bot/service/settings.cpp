#include "bot/service/settings.hpp"

#include <boost/algorithm/string.hpp>
#include <ctime>

#include "bot/chat/text.hpp"
#include "bot/game/daily/zone.hpp"
#include "bot/wording/catalogue.hpp"

namespace bot24::service {
namespace {

void read_daily(Config& config, const std::string& public_url, game::Rules& rules) {
  constexpr std::size_t max_signature_characters = 200;
  rules.daily_signature = config.text("daily.signature", public_url);
  if (chat::count_characters(rules.daily_signature) > max_signature_characters) {
    config.reject("daily.signature", "may have 200 characters at most");
  }
  if (const auto time = config.text("daily.time"); !time.empty()) {
    std::tm parsed{};
    const char* end = strptime(time.c_str(), "%H:%M", &parsed);
    if (end != nullptr && *end == '\0') {
      rules.daily_time = std::chrono::hours{parsed.tm_hour} + std::chrono::minutes{parsed.tm_min};
    } else {
      config.reject("daily.time", "must be a time from 00:00 to 23:59");
    }
  }
  if (const auto zone = game::canonical_zone(config.text("daily.timezone", rules.daily_zone))) {
    rules.daily_zone = *zone;
  } else {
    config.reject("daily.timezone", "is not a known zone, such as Asia/Shanghai or UTC+8");
  }
}

std::vector<std::string> read_blocked_words(Config& config) {
  std::vector<std::string> words;
  for (auto item : config.list("names.blocked").value_or(std::vector<std::string>())) {
    // As one word, "甲，乙" would block neither.
    for (const auto* comma : {"，", "、"}) boost::replace_all(item, comma, ",");
    std::vector<std::string> parts;
    boost::split(parts, item, boost::is_any_of(",\r\n"));
    words.insert(words.end(), parts.begin(), parts.end());
  }
  return words;
}

std::filesystem::path read_wording_folder(Config& config) {
  std::filesystem::path folder = config.text("wording.folder");
  if (folder.empty()) return folder;
  try {
    const wording::Catalogues trial(folder);
  } catch (const std::runtime_error& error) {
    config.reject("wording.folder", std::string("cannot be used: ") + error.what());
  }
  return folder;
}

}  // namespace

Settings read_settings(Config& config) {
  Settings settings;
  settings.store.url = config.text("database.url", settings.store.url);
  if (const auto fault = store::find_url_fault(settings.store.url)) {
    config.reject("database.url", *fault);
  }
  settings.store.batch = static_cast<std::size_t>(
      config.number("database.batch", static_cast<std::int64_t>(settings.store.batch), 1, 4096));
  settings.store.connections = static_cast<std::size_t>(config.number(
      "database.connections", static_cast<std::int64_t>(settings.store.connections), 1, 256));
  settings.messages_per_minute = static_cast<int>(
      config.number("limits.messages_per_minute", settings.messages_per_minute, 0, 1'000'000));
  settings.rules.round_length = std::chrono::seconds{
      config.number("game.round_seconds", settings.rules.round_length.count(), 2, 3600)};
  settings.public_url = config.url("server.public_url");
  read_daily(config, settings.public_url, settings.rules);
  settings.blocked_words = read_blocked_words(config);
  settings.rules.names_need_approval = config.flag("names.need_approval", false);
  settings.wording_folder = read_wording_folder(config);
  return settings;
}

}  // namespace bot24::service
