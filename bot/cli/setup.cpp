#include "bot/cli/setup.hpp"

#include <fmt/format.h>

#include <array>
#include <thread>

#include "bot/net/server.hpp"
#include "bot/platforms/api/api.hpp"
#include "bot/platforms/onebot/onebot.hpp"
#include "bot/platforms/telegram/telegram.hpp"
#include "bot/platforms/web/web.hpp"
#include "bot/platforms/wechat/wechat.hpp"
#include "bot/platforms/wecom/wecom.hpp"

namespace bot24::cli {
namespace {

constexpr std::array platform_list{
    platforms::api::configure,    platforms::wechat::configure, platforms::telegram::configure,
    platforms::onebot::configure, platforms::wecom::configure,  platforms::web::configure,
};

constexpr auto usual_file = "bot24.toml";
constexpr unsigned max_threads = 256;

}  // namespace

std::vector<std::string> Setup::platform_names() const {
  std::vector<std::string> names;
  names.reserve(platforms.size());
  for (const auto& platform : platforms) names.push_back(platform->name());
  return names;
}

service::Config load_config(const ConfigFile& file) try {
  if (file) return service::Config::load(*file);
  if (std::filesystem::exists(usual_file)) return service::Config::load(usual_file);
  return service::Config::load(std::nullopt);
} catch (const std::runtime_error& error) {
  throw BadInput(error.what());
}

Setup read_setup(service::Config& config) {
  Setup setup;
  setup.listen = config.text("server.listen", "127.0.0.1:8024");
  if (const auto fault = net::find_listen_fault(setup.listen)) {
    config.reject("server.listen", *fault);
  }
  const auto cores = std::clamp(std::thread::hardware_concurrency(), 1U, max_threads);
  setup.threads = static_cast<int>(config.number("server.threads", cores, 1, max_threads));
  setup.service = service::read_settings(config);
  for (const auto configure : platform_list) {
    if (auto platform = configure(config)) setup.platforms.push_back(std::move(platform));
  }
  return setup;
}

Setup require_setup(service::Config config) {
  Setup setup = read_setup(config);
  const auto problems = config.problems();
  if (problems.empty()) return setup;
  if (problems.size() == 1) throw BadInput(problems.front());
  throw BadInput(
      fmt::format("{}; `bot24 check-config` lists {} more", problems.front(), problems.size() - 1));
}

}  // namespace bot24::cli
