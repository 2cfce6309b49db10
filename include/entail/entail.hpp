// Everything that a program which embeds entail needs.
#pragma once

#include "entail/answer_format.hpp"
#include "entail/derive.hpp"
#include "entail/engine.hpp"
#include "entail/prove.hpp"
#include "entail/version.hpp"
