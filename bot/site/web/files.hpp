#pragma once

#include <map>

#include "bot/chat/catalogue.hpp"
#include "bot/net/quota.hpp"
#include "bot/net/router.hpp"

namespace bot24::site::web {

/// The files of the game's page and of the console, which are built into the binary, by their paths
/// below `bot/web`.
const std::map<std::string_view, std::string_view>& page_files();

/// Serves the scripts, styles and pictures below `prefix`. The quota must outlive the router.
void add_file_routes(net::Router& router, std::string_view prefix, net::Quota& quota);

std::string escaped(std::string text);

const chat::Catalogue& preferred_catalogue(const chat::Catalogues& catalogues,
                                           const net::Request& request);

/// An HTML file with each `{key}` filled in from `markup`, or else from the catalogue.
/// `more_sources` are what it may connect to besides its own origin, each after a space.
net::Response html_response(std::string_view file, const chat::Catalogue& catalogue,
                            std::string_view more_sources = {}, const chat::Arguments& markup = {});

}  // namespace bot24::site::web
