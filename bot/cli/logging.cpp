#include "bot/cli/logging.hpp"

#include <fmt/format.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/dist_sink.h>
#include <spdlog/spdlog.h>
#include <utf8proc.h>

#include <boost/json.hpp>
#include <utility>

namespace bot24::cli {
namespace {

constexpr std::size_t max_event_bytes = 2000;

constexpr auto text_pattern = "%Y-%m-%dT%H:%M:%S.%e%z %l %*";
constexpr auto json_pattern = R"({"time":"%Y-%m-%dT%H:%M:%S.%e%z","level":"%l","message":%*})";

/// Whether it could end a line, or steer the terminal that shows it.
bool is_unprintable(utf8proc_int32_t character) {
  const auto category = utf8proc_category(character);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ||
         category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

std::string printable(std::string_view text) {
  std::string line;
  while (!text.empty() && line.size() < max_event_bytes) {
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    utf8proc_int32_t character = 0;
    const auto length = utf8proc_iterate(bytes, std::ssize(text), &character);
    const auto taken = text.substr(0, length < 0 ? 1 : static_cast<std::size_t>(length));
    if (length < 0) {
      line += fmt::format("\\x{:02x}", *bytes);
    } else if (character == '\n') {
      line += "\\n";
    } else if (is_unprintable(character)) {
      line += fmt::format("\\u{:04x}", character);
    } else {
      line += taken;
    }
    text.remove_prefix(taken.size());
  }
  return text.empty() ? line : line + "…";
}

class EventText final : public spdlog::custom_flag_formatter {
 public:
  explicit EventText(bool json) : json_(json) {}

  void format(const spdlog::details::log_msg& event, const std::tm&,
              spdlog::memory_buf_t& output) override {
    auto text = printable({event.payload.data(), event.payload.size()});
    if (json_) text = boost::json::serialize(boost::json::string_view(text));
    output.append(text.data(), text.data() + text.size());
  }

  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<EventText>(json_);
  }

 private:
  bool json_;
};

/// Puts the version before the first event. A start that fails logs none, and prints only its
/// cause.
class VersionFirst final : public spdlog::sinks::dist_sink_mt {
 public:
  using dist_sink::dist_sink;

 private:
  void sink_it_(const spdlog::details::log_msg& event) override {
    if (std::exchange(is_first_, false) && spdlog::should_log(spdlog::level::info)) {
      dist_sink::sink_it_({event.time, {}, {}, spdlog::level::info, "bot24 " BOT24_VERSION});
    }
    dist_sink::sink_it_(event);
  }

  bool is_first_ = true;
};

}  // namespace

LogSettings read_log_settings(service::Config& config) {
  return {.json = config.choice("log.format", {"text", "json"}) == "json",
          .level = spdlog::level::from_str(
              config.choice("log.level", {"info", "debug", "warning", "error"}))};
}

void start_log(service::Config config) {
  const auto settings = read_log_settings(config);
  auto formatter = std::make_unique<spdlog::pattern_formatter>();
  formatter->add_flag<EventText>('*', settings.json);
  formatter->set_pattern(settings.json ? json_pattern : text_pattern);
  auto& sinks = spdlog::default_logger()->sinks();
  sinks = {std::make_shared<VersionFirst>(sinks)};
  spdlog::set_formatter(std::move(formatter));
  spdlog::set_level(settings.level);
}

}  // namespace bot24::cli
