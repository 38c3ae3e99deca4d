#pragma once

#include <string>
#include <string_view>

namespace bot24::platforms::web {

/// A web address's origin as a browser writes it: `https://example.com`, in lower case and without
/// the scheme's usual port. Empty for anything but an HTTP or HTTPS address.
std::string origin_of(std::string_view url);

}  // namespace bot24::platforms::web
