#include "bot/cli/setup/address.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <boost/url.hpp>

#include "bot/async/number.hpp"
#include "bot/cli/setup/files.hpp"
#include "bot/cli/wiring.hpp"

namespace bot24::cli::setup {
namespace {

using Host = PublicAddress::Host;

constexpr auto first_words = "# Written by bot24 setup";

Host kind_of(const std::string& host) {
  boost::system::error_code is_name;
  const auto ip = boost::asio::ip::make_address(host, is_name);
  if (is_name) return host == "localhost" ? Host::this_machine : Host::name;
  if (ip.is_loopback() || ip.is_unspecified()) return Host::this_machine;
  net::TrustedProxies private_ranges;
  for (const auto* range :
       {"10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7"})
    private_ranges.add(range);
  return private_ranges.contains(ip) ? Host::private_ip : Host::public_ip;
}

bool is_domain(const std::string& host) {
  return host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-") == std::string::npos &&
         host.find('.') != std::string::npos && host.find("..") == std::string::npos &&
         host.front() != '.' && host.back() >= 'a';
}

std::string listener_for(const PublicAddress& address) {
  if (address.is_https || address.has_path) return usual_address;
  const bool is_ipv6 = address.url.find('[') != std::string::npos;
  const auto* everywhere = is_ipv6 ? "[::]" : "0.0.0.0";
  const auto* here = is_ipv6 ? "[::1]" : "127.0.0.1";
  return fmt::format("{}:{}", address.host == Host::this_machine ? here : everywhere, address.port);
}

bool is_reached_by_wechat(const PublicAddress& address) {
  return (address.host == Host::name || address.host == Host::public_ip) && !address.has_path &&
         address.port == address.usual_port();
}

/// A Caddyfile of the owner's own is left alone.
std::filesystem::path place_for_caddyfile(const SettingsFile& settings) {
  const auto usual = settings.path().parent_path() / "Caddyfile";
  const auto content = content_of(usual);
  return content.empty() || content.starts_with(first_words)
             ? usual
             : usual.parent_path() / "Caddyfile.bot24";
}

}  // namespace

std::optional<PublicAddress> PublicAddress::parse(std::string text) {
  boost::replace_all(text, "。", ".");
  const bool has_scheme = text.find("://") != std::string::npos;
  const auto whole = has_scheme ? text : "http://" + text;
  const auto parsed = boost::urls::parse_absolute_uri(whole);
  if (!parsed || parsed->has_userinfo() || parsed->has_query()) return std::nullopt;
  const auto scheme = boost::to_lower_copy(std::string(parsed->scheme()));
  const auto host = boost::to_lower_copy(parsed->host_address());
  PublicAddress address{.host = kind_of(host)};
  if ((scheme != "http" && scheme != "https") || (address.host == Host::name && !is_domain(host)))
    return std::nullopt;
  address.is_https =
      has_scheme ? scheme == "https" : address.host == Host::name && parsed->port() != "80";
  const int usual_port = address.usual_port();
  address.port = parsed->has_port() ? parse_port(parsed->port()).value_or(0) : usual_port;
  if (address.port == 0) return std::nullopt;
  auto path = boost::trim_right_copy_if(std::string(parsed->encoded_path()), boost::is_any_of("/"));
  for (const auto* route : {"/wechat", "/admin"}) {
    if (path.ends_with(route)) boost::erase_last(path, route);
  }
  address.has_path = !path.empty();
  address.url =
      fmt::format("{}://{}{}{}", address.is_https ? "https" : "http",
                  boost::to_lower_copy(std::string(parsed->encoded_host())),
                  address.port == usual_port ? "" : fmt::format(":{}", address.port), path);
  return address;
}

void use_address(SettingsFile& settings, const PublicAddress& address) {
  const auto earlier = PublicAddress::parse(settings.get("server.public_url"));
  if (earlier && earlier->url == address.url) return;
  settings.set("server.public_url", address.url);
  if (!settings.get("server.tls_certificate").empty()) return;
  auto proxies =
      settings.config().list("server.trusted_proxies").value_or(std::vector<std::string>());
  // A listener that the owner chose stays.
  const auto listen = settings.get("server.listen");
  const bool was_set_up = earlier && listen == listener_for(*earlier);
  if (listen.empty() || was_set_up) settings.set("server.listen", listener_for(address));
  const bool is_behind_proxy =
      address.is_https || address.has_path ||
      (address.host != Host::this_machine && settings.get("server.listen").starts_with("127."));
  if (!is_behind_proxy) return;
  if (std::ranges::count(proxies, "127.0.0.1") == 0) proxies.emplace_back("127.0.0.1");
  settings.set("server.trusted_proxies", proxies);
  if (!address.is_https || address.has_path) return;
  auto config = settings.config();
  std::map<std::string, std::string> values{{"site", address.url},
                                            {"service", url_of_service(config)}};
  auto sites = from_template("Caddyfile.in", values);
  if (was_set_up && is_reached_by_wechat(*earlier)) {
    values["earlier"] = earlier->url;
    sites += from_template("Caddyfile.earlier.in", values);
  }
  write_file(place_for_caddyfile(settings), sites, public_file);
}

std::optional<std::filesystem::path> caddyfile_of(const SettingsFile& settings) {
  const auto file = place_for_caddyfile(settings);
  const auto content = content_of(file);
  // The site on its second line is the present address, and one further down an earlier one.
  const auto place = content.find(fmt::format("\n{} {{", settings.get("server.public_url")));
  const bool is_for_it = place != std::string::npos && place == content.find('\n');
  return is_for_it ? std::optional(file) : std::nullopt;
}

}  // namespace bot24::cli::setup
