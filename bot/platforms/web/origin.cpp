#include "bot/platforms/web/origin.hpp"

#include <boost/url/parse.hpp>
#include <boost/url/url.hpp>

namespace bot24::platforms::web {

std::string origin_of(std::string_view url) {
  using boost::urls::scheme;
  const auto parsed = boost::urls::parse_uri(url);
  if (!parsed || parsed->encoded_host().empty()) return {};
  const bool secure = parsed->scheme_id() == scheme::https;
  if (!secure && parsed->scheme_id() != scheme::http) return {};

  boost::urls::url address(*parsed);
  address.normalize_authority();
  if (address.port() == (secure ? "443" : "80")) address.remove_port();
  return (secure ? "https://" : "http://") + std::string(address.encoded_host_and_port());
}

}  // namespace bot24::platforms::web
