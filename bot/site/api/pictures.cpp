#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "bot/site/api/routes.hpp"
#include "bot/site/api/solving.hpp"

namespace bot24::site::api {
namespace {

constexpr std::string_view folder = "/cards/";
constexpr std::string_view extension = ".png";

std::optional<solver::Puzzle> puzzle_at(const std::string& path) try {
  if (!path.ends_with(extension)) return std::nullopt;
  auto list = path.substr(folder.size(), path.size() - folder.size() - extension.size());
  std::ranges::replace(list, '-', ',');
  return read_list(list).puzzle;
} catch (const std::invalid_argument&) {
  return std::nullopt;
}

awaitable<net::Response> serve_picture(service::Service& bot, net::Quota& quota,
                                       const net::Request& request) {
  if (auto refusal = quota.refuse(request)) co_return std::move(*refusal);
  const auto puzzle = puzzle_at(request.path);
  if (!puzzle) co_return net::error_response(404, "no such hand: try /cards/3-3-8-8.png");
  auto picture = co_await bot.picture(*puzzle);
  if (!picture) throw async::Overloaded("the picture could not be drawn");
  auto response = net::make_response(200, "image/png", std::move(*picture));
  response.headers.add("Cache-Control", "public, max-age=604800");
  co_return response;
}

}  // namespace

std::string picture_path(const solver::Puzzle& puzzle) {
  return fmt::format("{}{}{}", folder, fmt::join(puzzle.numbers, "-"), extension);
}

void add_picture_route(const platforms::Host& host) {
  const auto quota = std::make_shared<net::Quota>(host.rationing, "pictures");
  host.router.add("GET", fmt::format("{}*", folder),
                  [&bot = host.bot, quota](const net::Request& request) {
                    return serve_picture(bot, *quota, request);
                  });
}

}  // namespace bot24::site::api
