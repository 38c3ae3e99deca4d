#pragma once

#include "bot/chat/catalogue.hpp"
#include "bot/net/quota.hpp"
#include "bot/net/router.hpp"

namespace bot24::platforms::web {

/// The page's files, which are built into the binary, by their paths below `bot/web`.
const std::map<std::string_view, std::string_view>& page_files();

/// `/`, and the files that it loads from `/web/`.
void add_page_routes(net::Router& router, const chat::Catalogues& catalogues,
                     std::string_view site_url, net::Quota& quota);

}  // namespace bot24::platforms::web
