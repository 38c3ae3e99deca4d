#include "tests/support/running_bot.hpp"

#include <boost/algorithm/string.hpp>

#include "bot/cli/runtime.hpp"

namespace bot24::test {
namespace {

service::Config config_of(const RunningBot::Settings& settings) {
  service::Config::Environment environment;
  for (const auto& [key, value] : settings) {
    environment["BOT24_" + boost::to_upper_copy(boost::replace_all_copy(key, ".", "_"))] = value;
  }
  return service::Config({}, environment);
}

}  // namespace

RunningBot::RunningBot(Settings settings, ExtraPlatform extra)
    : settings_(std::move(settings)), extra_(std::move(extra)) {
  settings_.insert({{"server.listen", "127.0.0.1:0"},
                    {"server.threads", "2"},
                    {"database.url", store_.url()},
                    {"limits.messages_per_minute", "0"}});
  start();
}

RunningBot::~RunningBot() = default;

void RunningBot::start() {
  auto wiring = cli::require_wiring(config_of(settings_));
  if (extra_) wiring.platforms.push_back(extra_());
  const auto clock = [this] { return now(); };
  runtime_ = std::make_unique<cli::Runtime>(std::move(wiring), clock, ++starts_ << 32U);
}

std::string RunningBot::address() const { return runtime_->address(); }

service::Handled RunningBot::handle_fully(chat::Message message) {
  return runtime_->loop().wait_for(runtime_->service().handle(std::move(message)));
}

void RunningBot::advance(game::Duration duration) {
  set_clock(now() + duration);
  runtime_->loop().wait_for(runtime_->service().catch_up());
}

void RunningBot::send_due() { runtime_->loop().wait_for(runtime_->service().send_due()); }

void RunningBot::advance_until(const std::function<bool()>& condition, game::Duration step) {
  const auto give_up = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > give_up) throw std::runtime_error("it never came");
    advance(step);
  }
}

void RunningBot::restart(game::Duration downtime) {
  runtime_.reset();
  set_clock(now() + downtime);
  start();
}

std::vector<std::string> problems_with(const RunningBot::Settings& settings) {
  auto config = config_of(settings);
  cli::read_wiring(config);
  return config.problems();
}

}  // namespace bot24::test
