{{! A bundle is its dependencies and its modulefile. }}
