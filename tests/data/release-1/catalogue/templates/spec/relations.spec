{{*requires}}Requires:       {{.}}
{{*recommends}}Recommends:     {{.}}
{{*provides}}Provides:       {{.}}
{{*conflicts}}Conflicts:      {{.}}
{{*obsoletes}}Obsoletes:      {{.}}
