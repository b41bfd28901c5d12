{{! The description's own shell is all there is. }}
