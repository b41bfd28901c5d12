#pragma once

#include "publish/publish.h"
#include "report/format.h"

void publication_print(const Publication *publication, const PublishOptions *options,
                       Format format);
