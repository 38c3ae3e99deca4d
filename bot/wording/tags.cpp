#include "bot/wording/tags.hpp"

#include <fmt/format.h>

#include <boost/uuid/name_generator_sha1.hpp>

namespace bot24::wording {

std::string Tags::of(const std::string& id) const { return key_for(id).substr(0, 4); }

std::string Tags::key_for(const std::string& text) const {
  const auto digest = boost::uuids::name_generator_sha1(boost::uuids::ns::oid())(secret_ + text);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string Tags::name_or_tag(const std::string& name, const std::string& id,
                              const Catalogue& catalogue) const {
  if (!name.empty()) return name;
  if (id.empty()) return catalogue.say("common.someone");
  return catalogue.say("common.player", {{"tag", of(id)}});
}

}  // namespace bot24::wording
