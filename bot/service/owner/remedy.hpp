#pragma once

#include <boost/describe.hpp>

namespace bot24::service {

// clang-format off
/// What the owner can do about a platform's fault. The catalogues say it at `admin.remedy.<name>`.
/// `none` is for what is to be expected, and shows as no fault.
BOOST_DEFINE_ENUM_CLASS(Remedy, none, read_log, check_connection, check_sending, check_secret,
                        set_public_url, check_backend, copy_token, copy_aes_key, copy_app_id,
                        copy_app_secret, allow_address, choose_safe_mode, choose_plain_mode,
                        choose_xml, set_clock)
// clang-format on

}  // namespace bot24::service
